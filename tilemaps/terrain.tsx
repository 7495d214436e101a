<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="32" tileheight="32" tilecount="448" columns="16">
 <image source="terrain.png" width="512" height="896" />
 <tile id="0" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="1" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="2" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="3" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="4" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="5" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="6" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="7" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="8" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="9" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="10" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="11" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="12" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="13" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="14" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="15" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="16" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="17" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="18" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="19" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="20" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="21" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="22" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="23" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="24" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="25" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="26" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="27" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="28" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="29" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="30" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="31" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="32" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="33" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="34" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="35" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="36" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="37" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="38" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="39" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="40" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="41" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="42" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="43" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="44" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="45" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="46" type="road">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="48" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="49" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="50" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="51" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="52" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="53" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="54" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="55" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="56" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="57" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="58" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="59" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="60" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="61" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="62" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="63" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="64" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="65" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="66" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="67" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="68" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="69" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="70" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="71" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="72" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="73" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="74" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="75" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="76" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="77" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="78" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="79" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="80" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="81" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="82" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="83" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="84" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="85" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="86" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="87" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="88" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="89" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="90" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="91" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="92" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="93" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="94" type="mud">
  <properties>
   <property name="cost" type="float" value="3" />
  </properties>
 </tile>
 <tile id="96" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="97" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="98" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="99" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="100" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="101" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="102" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="103" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="104" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="105" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="106" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="107" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="108" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="109" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="110" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="111" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="112" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="113" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="115" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="120" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="121" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="122" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="123" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="124" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="126" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="127" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="128" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="129" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="130" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="131" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="132" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="133" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="134" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="135" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="136" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="137" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="138" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="139" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="140" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="141" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="142" type="water">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="144" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="145" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="146" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="147" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="148" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="149" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="150" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="151" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="152" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="153" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="154" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="155" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="156" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="157" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="158" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="159" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="160" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="161" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="162" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="163" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="164" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="165" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="166" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="167" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="168" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="169" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="170" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="171" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="172" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="173" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="174" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="175" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="176" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="177" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="178" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="179" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="180" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="181" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="182" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="183" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="184" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="185" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="186" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="187" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="188" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="189" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="190" type="wall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="192" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="193" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="194" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="195" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="196" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="197" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="198" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="199" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="200" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="201" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="202" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="203" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="204" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="205" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="206" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="207" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="208" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="209" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="210" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="211" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="212" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="213" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="214" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="215" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="216" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="217" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="218" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="219" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="220" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="221" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="222" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="223" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="224" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="225" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="226" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="227" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="228" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="229" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="230" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="231" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="232" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="233" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="234" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="237" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="238" type="hedge">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="240" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="241" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="242" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="243" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="244" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="245" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="246" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="247" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="248" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="249" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="250" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="251" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="252" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="253" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="254" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="255" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="256" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="257" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="258" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="259" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="260" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="261" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="262" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="263" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="264" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="265" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="266" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="267" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="268" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="269" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="270" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="271" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="272" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="273" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="274" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="275" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="276" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="277" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="278" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="279" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="280" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="281" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="282" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="283" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="284" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="285" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="286" type="paving">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="288" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="289" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="290" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="291" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="292" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="293" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="294" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="295" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="296" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="297" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="298" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="299" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="300" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="301" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="302" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="303" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="304" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="305" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="306" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="307" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="308" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="309" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="310" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="311" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="312" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="313" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="314" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="315" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="316" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="317" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="318" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="319" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="320" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="321" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="322" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="323" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="324" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="325" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="326" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="327" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="328" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="329" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="330" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="331" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="332" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="333" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="334" type="crops">
  <properties>
   <property name="cost" type="float" value="2" />
  </properties>
 </tile>
 <tile id="336" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="337" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="338" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="339" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="340" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="341" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="342" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="343" type="grass">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="344" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="348" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="349" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="350" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="363" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="374" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="378" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="381" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="382" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="383" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="384" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="385" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="386" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="387" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="391" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="392" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="396" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="397" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="398" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="399" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="400" type="fountain">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="401" type="fountain">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="402" type="stall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="403" type="stall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="404" type="stall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="405" type="stall">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="406" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="407" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="408" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="409" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="410" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="411" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="412" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="413" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="414" type="tree">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="415" type="rock">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="416" type="fountain">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="417" type="fountain">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="418" type="hay">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="419" type="bridge">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="420" type="bridge">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="421" type="bridge">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="422" type="bridge">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="423" type="jetty">
  <properties>
   <property name="cost" type="float" value="0.5" />
  </properties>
 </tile>
 <tile id="424" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="425" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="426" type="house">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="427" type="furniture">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="428" type="furniture">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="429" type="furniture">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="430" type="ledge">
  <properties>
   <property name="cost" type="float" value="1" />
   <property name="one_way" value="down" />
  </properties>
 </tile>
 <tile id="431" type="door">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="432" type="floor">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="433" type="door">
  <properties>
   <property name="cost" type="float" value="1" />
  </properties>
 </tile>
 <tile id="443" type="furniture">
  <properties>
   <property name="collides" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="road" type="mixed" tile="0">
   <wangcolor name="road" color="#e6cf9c" tile="0" probability="1" />
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="mud" type="mixed" tile="48">
   <wangcolor name="mud" color="#8a6748" tile="48" probability="1" />
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="51" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="52" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="53" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="54" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="55" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="56" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="57" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="59" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="60" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="61" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="62" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="63" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="64" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="66" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="68" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="69" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="70" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="71" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="72" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="73" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="74" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="75" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="76" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="77" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="78" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="79" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="80" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="81" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="82" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="83" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="84" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="85" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="86" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="89" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="90" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="91" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="92" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="93" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="94" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="water" type="mixed" tile="96">
   <wangcolor name="water" color="#4b9fd5" tile="96" probability="1" />
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="100" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="101" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="102" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="105" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="107" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="108" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="111" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="112" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="115" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="116" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="119" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="120" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="121" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="124" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="125" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="126" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="127" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="129" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="131" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="133" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="134" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="138" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="139" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="140" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="wall" type="mixed" tile="144">
   <wangcolor name="wall" color="#aab0bf" tile="144" probability="1" />
   <wangtile tileid="145" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="146" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="147" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="148" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="149" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="150" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="151" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="152" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="153" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="154" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="155" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="156" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="157" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="158" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="159" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="160" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="161" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="162" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="163" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="164" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="165" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="166" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="167" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="168" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="169" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="170" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="171" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="172" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="173" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="174" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="175" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="176" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="177" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="178" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="179" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="180" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="181" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="182" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="183" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="184" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="185" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="186" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="187" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="188" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="189" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="190" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="hedge" type="mixed" tile="192">
   <wangcolor name="hedge" color="#3f8f52" tile="192" probability="1" />
   <wangtile tileid="193" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="194" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="195" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="196" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="197" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="198" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="199" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="200" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="201" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="202" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="203" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="204" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="205" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="206" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="207" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="208" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="209" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="210" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="211" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="212" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="213" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="214" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="215" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="216" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="217" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="218" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="219" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="220" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="221" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="222" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="223" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="224" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="225" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="226" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="227" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="228" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="229" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="230" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="231" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="232" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="233" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="234" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="235" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="236" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="237" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="238" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="paving" type="mixed" tile="240">
   <wangcolor name="paving" color="#dccbb0" tile="240" probability="1" />
   <wangtile tileid="241" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="242" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="243" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="244" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="245" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="246" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="247" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="248" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="249" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="250" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="251" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="252" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="253" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="254" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="255" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="256" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="257" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="258" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="259" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="260" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="261" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="262" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="263" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="264" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="265" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="266" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="267" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="268" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="269" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="270" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="271" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="272" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="273" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="274" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="275" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="276" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="277" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="278" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="279" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="280" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="281" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="282" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="283" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="284" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="285" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="286" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="crops" type="mixed" tile="288">
   <wangcolor name="crops" color="#dcb04f" tile="288" probability="1" />
   <wangtile tileid="289" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="290" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="291" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="292" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="293" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="294" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="295" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="296" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="297" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="298" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="299" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="300" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="301" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="302" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="303" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="304" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="305" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="306" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="307" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="308" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="309" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="310" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="311" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="312" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="313" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="314" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="315" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="316" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="317" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="318" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="319" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="320" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="321" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="322" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="323" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="324" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="325" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="326" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="327" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="328" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="329" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="330" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="331" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="332" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="333" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="334" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
